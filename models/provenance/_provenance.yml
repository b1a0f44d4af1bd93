sources:
  - name: build
    tables:
      - name: settings
        description: The settings, reference tables and versions of this build, from the plugin.

models:
  - name: input_files
    description: One row per file and kind of data that this build read.
    config: {schema: main, contract: {enforced: true}}
    columns:
      - {name: kind, data_type: varchar, description: "`prices`, `scores`, `battles`, `runs` or `requests`."}
      - {name: source, data_type: varchar, description: "Who published the file, or else its format."}
      - {name: file_name, data_type: varchar, description: The file's name or URL.}
      - {name: file_sha256, data_type: varchar, description: The SHA-256 hash of the file.}
      - {name: import_id, data_type: varchar, description: "The import, or the part of the embedded snapshot."}
      - {name: is_embedded, data_type: boolean, description: True for the embedded snapshot.}
      - {name: source_version, data_type: varchar, description: The source's own version. Null if it has none.}
      - {name: captured_at, data_type: timestamp, description: The latest capture in the file. Null if unknown.}
      - {name: imported_at, data_type: timestamp, description: When it was imported. Null if embedded.}
      - {name: is_graded, data_type: boolean, description: True for requests of which any has a score.}
      - {name: row_count, data_type: bigint, description: "Rows stored from it, before copies are dropped."}

  - name: build_settings
    description: One row per setting, workspace reference table and library behind this build.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [kind, name]}
    columns:
      - {name: kind, data_type: varchar, description: "`setting`, `table` or `version`."}
      - {name: name, data_type: varchar, description: "The setting, the CSV file or the library."}
      - {name: value, data_type: varchar, description: "The value as JSON, the file's SHA-256 hash or the version."}
      - {name: is_changed, data_type: boolean, description: True where the workspace departs from the defaults.}

  - name: vintage
    description: One row, with the date whose knowledge this build uses.
    config: {schema: main, contract: {enforced: true}}
    columns:
      - {name: as_of, data_type: date, description: Nothing learned after this day was used. Null if all data were.}
      - {name: is_approximate, data_type: boolean, description: "True if scores captured after that day stand in, by release dates."}
