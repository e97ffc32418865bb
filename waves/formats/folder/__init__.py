"""A folder of chapter files, or a ZIP archive of one."""
