"""The gRPC gateway, through which a program in any language is a module."""
