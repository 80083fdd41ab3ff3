"""An audience with personalities, to practise a talk on."""
