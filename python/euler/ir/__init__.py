"""The intermediate representation (IR): a function as typed steps. It knows nothing else of euler."""
