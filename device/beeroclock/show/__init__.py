"""A scene and a time in; an OLED image, twelve colours and a note out. No rules."""
