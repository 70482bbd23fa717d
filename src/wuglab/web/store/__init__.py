"""What the workbench keeps in its folder."""
