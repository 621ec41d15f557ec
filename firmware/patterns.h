/* What the ring shows when it has no picture from the Pi. */
#pragma once

#include <stdint.h>

/* An amber comet with its head on this LED: the Pi is starting. */
void show_waking(uint8_t head);

/* Four dim blue points: the Pi has stopped sending. */
void show_pi_silent(void);

void show_dark(void);
