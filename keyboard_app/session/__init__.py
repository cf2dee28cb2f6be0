"""The typing session: keys in, text and candidates out, for any text field and without Qt."""
