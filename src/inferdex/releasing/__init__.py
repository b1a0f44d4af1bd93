"""`inferdex publish`: freeze the public results of a build."""
