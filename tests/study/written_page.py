"""What a report holds, read without a browser."""

import base64
from html.parser import HTMLParser
from xml.etree import ElementTree


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.plots = set(), "", []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            drawing = ElementTree.fromstring(base64.b64decode(dict(attributes)["src"].partition(",")[2]))
            self.plots.append("".join(drawing.itertext()))

    def handle_data(self, data):
        self.text += f"{data}\n"
