"""What the formats share: extensions, encodings, ZIP, XML, pictures, conversion."""
