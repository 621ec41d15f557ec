// The shell: an upturned cup, so there is no joint for beer to get in by. Its deck carries the
// ring, the OLED and the controls. It is printed deck down.

notch_top = floor_top + cable_diameter + 1;

module shell() {
    layer(deck_bottom, deck_top) deck();
    difference() {
        layer(0, deck_bottom) walls();
        // The notch is open below, so the plug never has to be threaded through it.
        layer(-1, notch_top) place(cable_exit) square([12, cable_diameter + 1], center = true);
    }
    layer(floor_top, deck_bottom) screw_posts();
    layer(fin_end, deck_bottom) wells();
    layer(hub_end, fin_end) hub();
    layer(oled_seat, deck_bottom) pocket_walls();
}

module deck() difference() {
    outline(eaves);
    difference() {
        cavities();
        circle(21); // keeps the light away from the white foam on the mug
    }
    translate(pocket_at) square(pocket, center = true);
    translate(knob_at) circle(d = encoder_bushing[0] + 2 * gap);
    translate(button_at) circle(d = button_hole + 2 * gap);
}

module walls() difference() {
    outline(eaves);
    outline(inside);
}

module screw_posts() at(base_screws) difference() {
    circle(d = post + 1, $fn = 16);
    circle(d = screw_pilot, $fn = 10);
}

// Twelve wedges with a fin between each pair. The LEDs drop in between the fins' ends, which
// lines the ring up with the letters.
module cavities() difference() {
    clock_area();
    circle(hub_radius, $fn = 36);
    for (hour = [1:6]) rotate(hour_angle(hour + 0.5)) square([100, 1.2], center = true);
}

module clock_area() {
    circle(get(plain_well, "from_centre") + get(plain_well, "radius") + 0.5, $fn = 48);
    offset(0.5) disc(12);
}

module wells() difference() {
    offset(delta = 1.2) clock_area();
    cavities();
    circle(d = screw_pilot, $fn = 10);
}

module hub() difference() {
    circle(hub_radius, $fn = 36);
    circle(d = screw_pilot, $fn = 10);
}

module pocket_walls() difference() {
    union() {
        translate(pocket_at) square(pocket + 2 * [rib, rib], center = true);
        at(oled_screws) circle(d = post - 1);
    }
    translate(pocket_at) square(pocket, center = true);
    at(oled_screws) circle(d = screw_pilot, $fn = 10);
}
