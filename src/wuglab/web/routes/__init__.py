"""The addresses of the workbench, a module for each page."""
