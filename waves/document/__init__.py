"""A book file once it is opened: passages and their markup, the same for every format."""
