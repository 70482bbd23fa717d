"""A folder for each question. A file named after a command has its public function and its result."""
