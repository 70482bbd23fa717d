"""The workbench in the browser: a form in, one public function, a page out."""
