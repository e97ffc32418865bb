"""What a pass is, and the parts that several passes are built from."""
