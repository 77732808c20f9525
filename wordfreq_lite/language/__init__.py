"""What differs between languages: rules as rows of data, tags, respelling and code pages."""
