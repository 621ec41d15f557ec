"""wiring.yml as a list of wires, a diagram and a map of the Pi's header."""

from typing import Any, NamedTuple

import yaml
from wireviz import wireviz, wv_colors

from . import HARDWARE

SOURCE = HARDWARE / "wiring.yml"


class Terminal(NamedTuple):
    part: str
    pin: str | int


class Wire(NamedTuple):
    start: Terminal
    end: Terminal
    cable: str | None = None  # None: soldered straight on
    colour: str | None = None  # WireViz's two-letter code


class Wiring:
    def __init__(self, source: str | None = None) -> None:
        text = SOURCE.read_text("utf-8") if source is None else source
        self.harness: Any = wireviz.parse(yaml.safe_load(text), return_types="harness")
        self.wires = [
            Wire(
                Terminal(link.from_name, link.from_pin),
                Terminal(link.to_name, link.to_pin),
                name,
                cable.colors[link.via_port - 1],
            )
            for name, cable in self.harness.cables.items()
            for link in cable.connections
        ]
        self.wires += [
            Wire(Terminal(mate.from_name, mate.from_pin), Terminal(mate.to_name, mate.to_pin))
            for mate in self.harness.mates
        ]
        pi = self.harness.connectors["Pi"]
        self.pi_labels: dict[str | int, str] = dict(zip(pi.pins, pi.pinlabels, strict=True))

    def diagram(self) -> str:
        return str(self.harness.svg)

    def rows(self) -> list[list[str]]:
        """The pin-by-pin table."""
        return [
            [self._name(wire.start), self._name(wire.end), self._joined_by(wire)]
            for wire in self.wires
        ]

    def header_map(self) -> str:
        """The 40 pins as they look on the board, with the wire that goes on each."""
        wires = {wire.start.pin: wire for wire in self.wires if wire.start.part == "Pi"}
        shapes = [
            '<rect width="560" height="590" fill="white"/>',
            '<text x="280" y="24" text-anchor="middle">↑ SD card end</text>',
            '<text x="550" y="24" text-anchor="end">edge of the board →</text>',
            '<rect x="250" y="36" width="60" height="544" rx="6" fill="#d9dbe0"/>',
        ]
        for pin in range(1, 41):
            side = -1 if pin % 2 else 1
            x, y = 280 + 14 * side, 52 + 27 * ((pin - 1) // 2)
            if wire := wires.get(pin):
                tint = wv_colors.translate_color(wire.colour, "HEX")
                line = f'd="M {x} {y} h {70 * side}" stroke-linecap="round"'
                shapes += [
                    f'<path {line} stroke="black" stroke-width="9"/>',
                    f'<path {line} stroke="{tint}" stroke-width="7"/>',
                    f'<text x="{x + 82 * side}" y="{y + 5}" '
                    f'text-anchor="{"end" if side < 0 else "start"}">'
                    f"{self._name(wire.end)}</text>",
                ]
            shapes += [
                f'<circle cx="{x}" cy="{y}" r="11" fill="{"#23252c" if wire else "white"}"/>',
                f'<text x="{x}" y="{y + 4}" text-anchor="middle" font-size="11" '
                f'fill="{"white" if wire else "#666"}">{pin}</text>',
            ]
        size = 'width="560" height="590" viewBox="0 0 560 590"'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
        return "\n".join([opening, *shapes, "</svg>\n"])

    def _name(self, terminal: Terminal) -> str:
        part, pin = terminal
        if part == "Pi":
            return f"Pi pin {pin} ({self.pi_labels[pin]})"
        connector = self.harness.connectors[part]
        if connector.pn in ("resistor", "capacitor"):
            return f"{part} {pin} ({connector.type})"
        return f"{part} {pin}"

    def _joined_by(self, wire: Wire) -> str:
        if wire.cable is None:
            return "solder"
        if self.harness.cables[wire.cable].pn == "jumpers":
            return f"{wv_colors.translate_color(wire.colour, 'full')} jumper"
        return wire.cable
