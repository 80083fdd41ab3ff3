"""A tiny study, for every test that needs one."""

import yaml

WIRING = """\
version: 1
modules:
  partner: {use: capture.simulated, inputs: {mirror: agent}}
  decision:
    use: decision.imitation
    inputs: {partner: {first_live: [camera, partner]}, own: agent}
  agent: {use: synthesis.body, with: {position: [-1.9, 0], rate: 30}, inputs: {decision: decision}}
  camera: {use: capture.browser, with: {body: partner}, inputs: {images: stage}}
  stage: {use: stage.web, inputs: {show: [agent, partner, decision, camera], camera: camera}}
"""

EXPERIENCE = """\
version: 1
title: How was it?
scale: {points: 5, anchors: [Not at all, Very much]}
items:
  fun: {text: It was fun., subscale: enjoyment}
  dull: {text: It was dull., subscale: enjoyment, reversed: true}
  leader: {text: "Who led?", options: [I did, The agent]}
"""

PREFERENCE = """\
version: 1
title: Looking back
items:
  liked: {text: "Which part did you like better?", kind: preference}
  remarks: {text: "Anything else?", kind: text, optional: true}
"""

STUDY = {
    "version": 1,
    "title": "Follow or lead",
    "design": "within",
    "participants": 4,
    "seed": 1,
    "instructions": "Move as you like.",
    "blocks": [{"duration": 2, "instructions": "Move your arms."}],
    "conditions": {
        "follows": {"wiring": "wiring.yaml", "set": {"decision.lead": 0}},
        "leads": {"wiring": "wiring.yaml", "set": {"decision.lead": 1}},
    },
    "questionnaires": ["experience.yaml"],
    "closing": ["preference.yaml"],
    "farewell": "Thank you.",
    "outcomes": ["coupling", "experience.enjoyment"],
}


def write_study(folder, *, wiring=WIRING, experience=EXPERIENCE, **changes):
    """Returns the study file's path. Each change replaces a key of STUDY, and None removes it."""
    study = STUDY | ({"closing": None} if changes.get("design") == "between" else {}) | changes
    written = {key: value for key, value in study.items() if value is not None}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in {
        "study.yaml": yaml.safe_dump(written, sort_keys=False, allow_unicode=True),
        "wiring.yaml": wiring,
        "experience.yaml": experience,
        "preference.yaml": PREFERENCE,
    }.items():
        (folder / name).write_text(text, "utf-8")
    return folder / "study.yaml"
