// The knob, the two clamps and the fit test.

// An umbrella over the encoder: its skirt hangs outside the collar on the face.
module knob() translate(knob_at) {
    skirt_bottom = face_top + 2; // room for the push
    socket_bottom = collar_top + 2.2;
    layer(skirt_bottom, socket_bottom) difference() {
        grip();
        circle(collar_radius + 2);
    }
    layer(socket_bottom, shaft_top) difference() {
        grip();
        shaft_socket();
    }
    translate([0, 0, shaft_top]) linear_extrude(knob_top - shaft_top, scale = 0.9) grip();
}

module grip() {
    polygon([for (angle = [0:5:355]) polar(knob_radius - 0.6 + 0.6 * cos(12 * angle), angle)]);
}

module shaft_section() intersection() {
    circle(d = encoder_shaft[0], $fn = 24);
    translate([encoder_flat - encoder_shaft[0], 0]) square(encoder_shaft[0], center = true);
}

// Tighter than the other fits, because only friction holds the knob on.
module shaft_socket() offset(delta = gap / 2) shaft_section();

module oled_clamp() layer(oled_seat - clamp_thickness, oled_seat) difference() {
    union() {
        stroke(oled_screws[0], oled_screws[1], 6.4);
        translate(pocket_at) circle(d = pocket.y * 0.55);
    }
    at(oled_screws) circle(d = screw_clearance, $fn = 10);
}

// It swivels on one screw, to miss the ring's wires wherever they are.
module ring_clamp() layer(hub_end - clamp_thickness, hub_end) difference() {
    rounded([10, ring_sizes[0]], 3);
    circle(d = screw_clearance, $fn = 10);
}

// A scrap of the face, with the same colour changes, and one of each fit that matters.
module fit_test() {
    diffuser = diffuser_top - deck_top;
    plate = face_top - deck_top;
    module blank() difference() {
        translate([14, 0]) rounded([70, 42], 4);
        circle(d = button_hole + 2 * gap);
        translate([22, 0]) circle(d = encoder_bushing[0] + 2 * gap);
    }
    layer(0, diffuser) blank();
    layer(diffuser, plate) difference() {
        blank();
        translate([38, 10] - disc_at(12)) lettered_disc(12);
    }
    layer(plate, plate + 7) difference() {
        union() {
            translate([22, 13]) circle(d = post);
            translate([22, -13]) circle(d = 11);
        }
        translate([22, 13]) circle(d = screw_pilot, $fn = 10);
        translate([22, -13]) shaft_socket();
    }
    translate([38, -10]) piezo_socket(plate, plate + 1);
}
