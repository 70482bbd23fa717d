"""One public function a command. Each returns a result that can save and display itself."""
