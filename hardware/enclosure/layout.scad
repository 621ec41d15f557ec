// Where everything goes. The origin is under the middle of the clock face, on the underside of the
// base; x runs to the right, y to the back and z up.

body_colour = "#23252c";
diffuser_colour = "#f4efe2";
trim_colour = "#f2a81d";
oled_colour = "#eaf6ff";

// Heights. Thicknesses are whole numbers of 0.2 mm layers.
floor_top = 2.4;
deck_top = max(58, ceil(floor_top + button_depth + 5));
deck_bottom = deck_top - 2.4;    // thin enough for the encoder's short thread
diffuser_top = deck_top + 0.6;
face_top = diffuser_top + 0.8;
trim_top = face_top + 0.6;
collar_top = face_top + 4;

// The outline of the face: an arch, like a mantel clock. It is the same for all choices of parts.
arch_radius = 86;
back = 55;
front = -94;
corner_radius = 26;
arch_centre = [0, back - arch_radius];
eaves = 1.2;                     // the face overhangs the walls, so drips fall clear of the joint
wall = 2;
rib = 1.6;
post = 7;                        // diameter of anything that takes a screw
inside = eaves + wall;

module outline(inset = 0) {
    corner = [arch_radius - corner_radius, front + corner_radius];
    polygon(concat(
        [for (a = [0:3:180]) arch_centre + polar(arch_radius - inset, a)],
        [for (a = [180:7.5:270]) [-corner.x, corner.y] + polar(corner_radius - inset, a)],
        [for (a = [270:7.5:360]) corner + polar(corner_radius - inset, a)]
    ));
}

// The clock. The ring is smaller than the face, so each LED shines up and outwards along its own
// wedge-shaped well to a white disc.
letters = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q"];
plain_well = [["from_centre", 30], ["radius", 6.6], ["letter_height", 6.2]];
queen_well = [["from_centre", 35], ["radius", 8.4], ["letter_height", 9.6]];
bezel_radius = 40;
fin_end = deck_top - 20;         // deep enough for the light to spread over a whole disc
hub_end = fin_end - 4;           // room for the ring and a pad of foam tape
hub_radius = ring_sizes[1] / 2 - 0.5 - gap;
clamp_thickness = 3;

function well(hour) = hour == 12 ? queen_well : plain_well;
function hour_angle(hour) = 90 - 30 * hour;
function disc_at(hour) = polar(get(well(hour), "from_centre"), hour_angle(hour));
module disc(hour) translate(disc_at(hour)) circle(get(well(hour), "radius"), $fn = 40);

// The front row: knob, OLED, button.
row = -62;
knob_at = [-60, row];
knob_radius = 16;
shaft_top = deck_bottom + encoder_shaft[1];
knob_top = shaft_top + 2;
collar_radius = 11;              // a socket spanner fits inside, over the encoder's nut

button_at = [min(60, arch_radius - 1.5 - button_bezel / 2), row];
sump_radius = button_nut / 2 + 0.8 + wall;

window = oled_lit + [4, 4];
// The pocket lets the board slide 1 mm each way, and leaves the pane a rim to be glued by.
pocket = [for (i = [0, 1]) max(oled_board[i] + 2, window[i] + 12)];
// A big button nudges a big OLED to the left.
window_at = [min(0, button_at.x - sump_radius - 0.3 - rib - pocket.x / 2,
                    button_at.x - button_bezel / 2 - 1.5 - window.x / 2), row];
pocket_at = window_at - [0, get(oled_sizes, "drop")];
oled_seat = deck_top - pane_thickness - oled_thickness - 2; // 2 mm of foam tape
// The clamp lies corner to corner, clear of a header on the left edge or the back one.
oled_screws = [for (side = [-1, 1]) pocket_at + side * [pocket.x / 2 + 3, 3.5 - pocket.y / 2]];

// The base. `pi_place` and `cable_exit` are [position, direction].
pi_place = pi == "zero" ? [[40, 0], 180] : [[-48, -30], 0];
pi_seat = floor_top + 5;
cable_exit = pi == "zero" ? [[-14, back - inside - 1], 90] : [[inside - arch_radius, -65], 180];
nano_at = [6, -75];
nano_seat = floor_top + 9;       // it lies pins up, with its six programming pins hanging below
piezo_at = [22, 37];
piezo_seat = floor_top + 5;
feet = [knob_at, button_at, [-42, 28], [42, 28]]; // one is right under the slam
base_screws = concat(
    [for (angle = [0, 90, 180]) arch_centre + polar(arch_radius - inside - 3.2, angle)],
    [for (x = [-49.5, 49.5]) [x, front + inside + 3.2]]
);

module place(spot) translate(spot[0]) rotate(spot[1]) children();
