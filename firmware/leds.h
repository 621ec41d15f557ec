/* The chain of WS2812B LEDs. */
#pragma once

#include <stdint.h>

#include "board.h"

struct colour {
    uint8_t red, green, blue;
};

void leds_start(void);

/* Lights the chain, dimmed to fit LEVEL_BUDGET. Interrupts are off for 360 us. */
void leds_show(const struct colour colours[RING_LEDS]);
