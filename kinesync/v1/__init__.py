"""Generated from `proto/` by `scripts/generate_proto.py`. Import from `kinesync.messages` instead."""
