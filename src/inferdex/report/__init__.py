"""One HTML page, and its charts as image files, made from the finished tables."""
