"""The controls' synthesiser. A voice is a function from a Take to a signal of any level."""

# Part of every control clip's identity. Raise it with any change to what is heard.
VERSION = 1
