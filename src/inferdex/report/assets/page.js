// Draws the charts and works the controls. Names from the data only ever become text nodes.

const NARROW_BELOW = 640;
const LEAST_WIDTH = 340;
const MATCHES_SHOWN = 8;

async function unpack(name) {
  const text = document.getElementById(`packed-${name}`).textContent;
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}

const libraries = {};
function load(name) {
  return (libraries[name] ??= unpack(name).then((source) => {
    const script = document.createElement("script");
    // Vega's bundle is a module, whose names must not leak into the page.
    script.textContent = name === "vega" ? `(() => {"use strict";${source}\n})()` : source;
    document.head.append(script);
  }));
}

const [contents] = await Promise.all([unpack("contents").then(JSON.parse), load("vega")]);
const drawn = new Map();

function setParameter(spec, name, value) {
  spec.params.find((parameter) => parameter.name === name).value = value;
}

async function draw(figure) {
  const spec = structuredClone(contents[figure.id].spec);
  // Labels were placed for these widths; the SVG shrinks to fit anything in between.
  const narrow = figure.clientWidth < NARROW_BELOW;
  const width = narrow ? Math.max(figure.clientWidth, LEAST_WIDTH) : spec.width;
  if (drawn.get(figure)?.width === width) return;
  drawn.get(figure)?.finalize();
  setParameter(spec, "narrow", narrow);
  Object.assign(spec, { width, height: narrow ? spec.usermeta.narrowHeight : spec.height });
  const options = { actions: false, renderer: "svg" };
  const { finalize } = await vegaEmbed(figure.querySelector(".chart"), spec, options);
  drawn.set(figure, { width, finalize });
}

// One pass at a time, with pauses so that the top of the page shows while the rest is drawn.
let drawing = Promise.resolve();
let passes = 0;
function drawVisible() {
  passes += 1;
  document.body.ariaBusy = "true";
  drawing = drawing.then(async () => {
    for (const chart of document.querySelectorAll(".chart")) {
      if (!chart.parentElement.clientWidth) continue;
      await draw(chart.parentElement).catch(reportError);
      await new Promise((resume) => setTimeout(resume));
    }
    document.body.ariaBusy = String(--passes > 0);
  });
}

function on(selector, event, act) {
  for (const control of document.querySelectorAll(selector)) {
    control.addEventListener(event, () => act(control, control.closest("figure")));
  }
}

function matcher(query) {
  const words = query.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}

function showRows(figure) {
  const table = figure.querySelector("table");
  const matches = matcher(figure.querySelector(".find-rows").value);
  const isOpen = figure.querySelector(".unfold").ariaExpanded === "true";
  let shown = 0;
  for (const row of table.tBodies[0].rows) {
    const text = Array.from(row.cells, (cell) => cell.textContent).join(" ");
    row.hidden = !matches(text) || (!isOpen && shown >= table.dataset.folded);
    shown += !row.hidden;
  }
  figure.querySelector(".count").textContent = shown.toLocaleString("en");
}

function showSeries(figure, name) {
  setParameter(contents[figure.id].spec, "chosen", name);
  if (drawn.has(figure)) drawn.get(figure).width = 0;
  drawVisible();
}

on(".choice select", "change", (select) => {
  select.closest(".choice").querySelectorAll(".option").forEach((option, index) => {
    option.hidden = index !== select.selectedIndex;
  });
  drawVisible();
});

on(".find-rows", "input", (_, figure) => showRows(figure));

on(".unfold", "click", (button, figure) => {
  const isOpen = button.ariaExpanded !== "true";
  button.ariaExpanded = String(isOpen);
  button.textContent = isOpen ? "Show fewer" : "Show more";
  showRows(figure);
});

on(".find-series", "input", (input, figure) => {
  const list = figure.querySelector(".matches");
  if (!input.value.trim()) return list.replaceChildren();
  const names = contents[figure.id].searchable.filter(matcher(input.value));
  const buttons = names.slice(0, MATCHES_SHOWN).map((name) =>
    Object.assign(document.createElement("button"), {
      textContent: name,
      onclick: () => showSeries(figure, name),
    }),
  );
  const more = names.length - buttons.length;
  list.replaceChildren(...buttons, more ? `and ${more} more` : names.length ? "" : "No match.");
  if (names.length) showSeries(figure, names[0]);
});

on(".download", "click", (_, figure) => {
  // The byte order mark makes Excel read the file as UTF-8.
  const file = new Blob(["\ufeff", contents[figure.id].csv], { type: "text/csv" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: `${figure.id}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});

// Plotly is large and takes over scrolling, so it starts only when asked for.
on(".rotate", "click", async (button, figure) => {
  await load("plotly");
  const scene = figure.querySelector(".rotatable");
  const { data, layout } = structuredClone(contents[figure.id].rotatable);
  scene.style.height = `${layout.height}px`;
  const turnOn = scene.hidden;
  scene.hidden = !turnOn;
  figure.querySelector(".chart").hidden = turnOn;
  button.textContent = turnOn ? "Back to the still view" : "Rotate in 3-D";
  if (!turnOn) return Plotly.purge(scene);
  await Plotly.newPlot(scene, data, layout, { displayModeBar: false, responsive: true });
});

let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(drawVisible, 150);
});
drawVisible();
