"""The operations, one module for each kind of resource, with its request and answer types."""
