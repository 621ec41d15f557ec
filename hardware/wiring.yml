# WireViz source. `pn` is the part's id in parts.csv; scripts/hardware draws the diagram and tables.

options:
  fontname: DejaVu Sans
  color_mode: full
  mini_bom_mode: false

connectors:
  Pi:
    pn: pi
    type: 40-pin header
    pins: [1, 3, 5, 6, 9, 11, 13, 15, 17, 14, 16, 32, 34]
    pinlabels: [3V3, GPIO2, GPIO3, GND, GND, GPIO17, GPIO27, GPIO22, 3V3, GND, GPIO23, GPIO12, GND]
    show_pincount: false
  OLED:
    pn: oled
    pins: [VCC, SDA, SCL, GND]
    notes: |-
      Pin order varies:
      read the board
  Knob:
    pn: encoder
    type: KY-040
    pins: [GND, CLK, DT, SW, +]
    notes: 3.3 V, never 5 V
  Button:
    pn: button
    pins: [COM, "NO"]
  R1:
    pn: resistor
    type: 470 Ω
    pins: [a, b]
  Piezo:
    pn: piezo
    pins: [+, "−"]
  Pi socket:
    pn: pi
    pins: [USB]
    show_pincount: false
    notes: Not PWR
  Nano:
    pn: nano
    pins: [USB, D6, 5V, GND]
    show_pincount: false
  R2:
    pn: resistor
    type: 470 Ω
    pins: [a, b]
  Ring:
    pn: ring
    type: WS2812B
    pins: [DIN, 5V, GND]
  C1:
    pn: capacitor
    type: 100 µF
    pins: [+, "−"]
    notes: The stripe is −

cables:
  OLED wires: &jumpers {pn: jumpers, category: bundle, show_wirecount: false, colors: [OG, BU, YE, BK]}
  Knob wires: {<<: *jumpers, colors: [BK, GN, VT, GY, OG]}
  Button wires: {<<: *jumpers, colors: [BK, WH]}
  Piezo wires: {<<: *jumpers, colors: [BN, GY]}
  USB cable: {pn: usb, colors: [GY], show_wirecount: false}
  Ring wires: {<<: *jumpers, colors: [GN, RD, BK]}

# "--" is a leg soldered straight on, and is drawn as a dashed line.
connections:
  - [Pi: [1, 3, 5, 6], OLED wires: [1-4], OLED: [VCC, SDA, SCL, GND]]
  - [Pi: [9, 11, 13, 15, 17], Knob wires: [1-5], Knob: [GND, CLK, DT, SW, +]]
  - [Pi: [14, 16], Button wires: [1-2], Button: [COM, "NO"]]
  - [Pi: [32], Piezo wires: [1], R1: [a]]
  - [R1: [b], ["--"], Piezo: [+]]
  - [Pi: [34], Piezo wires: [2], Piezo: ["−"]]
  - [Pi socket: [USB], USB cable: [1], Nano: [USB]]
  - [Nano: [D6], Ring wires: [1], R2: [a]]
  - [R2: [b], ["--"], Ring: [DIN]]
  - [Nano: [5V, GND], Ring wires: [2-3], Ring: [5V, GND]]
  - [Ring: [5V, GND], ["--", "--"], C1: [+, "−"]]

tweak:
  override:
    graph: {ranksep: "0.6", nodesep: "0.2"}
