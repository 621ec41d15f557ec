// Small helpers. Every printed part is a stack of flat drawings, each standing on the one below.
// That is why nothing needs support, and why OpenSCAD renders the parts in seconds.

$fa = 4;
$fs = 1;

// Tables are lists of [key, value].
function has(table, key) = len([for (row = table) if (row[0] == key) row]) > 0;
function get(table, key) =
    assert(has(table, key), str(key, " is not one of ", [for (row = table) row[0]]))
    [for (row = table) if (row[0] == key) row[1]][0];

function polar(radius, angle) = radius * [cos(angle), sin(angle)];

// A drawing, made solid between two heights.
module layer(bottom, top) translate([0, 0, bottom]) linear_extrude(top - bottom) children();

module at(points) for (point = points) translate(point) children();

module rectangle(from, to) translate(from) square(to - from);

module rounded(size, radius) offset(radius) square(size - 2 * [radius, radius], center = true);

module stroke(from, to, width) hull() at([from, to]) circle(d = width);

// A wall of this thickness round the outside of a drawing.
module wall_round(thickness) difference() {
    offset(thickness) children();
    children();
}

// Text centred on the origin. `height` is that of a capital.
module label(words, height, spacing = 1) {
    translate([0, -height / 2])
        text(words, size = height / 0.987, font = "Roboto:style=Black", halign = "center",
             spacing = spacing, $fn = 12);
}
