#include "leds.h"

#include <avr/io.h>
#include <util/atomic.h>
#include <util/delay.h>

#define LEVELS (3 * RING_LEDS)
#define LATCH_US 300 /* the first WS2812Bs need 50, later ones 280 */

_Static_assert(F_CPU == 16000000, "the pulses are counted in cycles of 62.5 ns");
_Static_assert(RING_DATA_PIN >= 2 && RING_DATA_PIN <= 7, "the data pin must be one of D2 to D7");

/* Dims every level by the same factor. Rounding up keeps a lit LED lit, and adds under 1 each. */
static void cap_current(uint8_t levels[LEVELS])
{
    uint16_t total = 0;
    for (uint8_t i = 0; i < LEVELS; i++)
        total += levels[i];
    if (total <= LEVEL_BUDGET)
        return;

    uint8_t scale = (LEVEL_BUDGET - LEVELS) * 256UL / total;
    for (uint8_t i = 0; i < LEVELS; i++)
        levels[i] = ((uint16_t)levels[i] * scale + 255) / 256;
}

/* Every bit takes 20 cycles, also across bytes: high for 6 to send a 0, and for 13 to send a 1.
 * The number beside each instruction is the cycle on which it ends. "rjmp ." idles for two. */
static void send_pulses(const uint8_t *levels)
{
    uint8_t high = PORTD | _BV(RING_DATA_PIN);
    uint8_t low = PORTD & ~_BV(RING_DATA_PIN);
    uint8_t byte = *levels++, bits = 8, bytes = LEVELS;

    __asm__ volatile(
        "1: out  %[port], %[high] \n" /*  1 */
        "   rjmp .                \n" /*  3 */
        "   rjmp .                \n" /*  5 */
        "   sbrs %[byte], 7       \n" /*  6 */
        "   out  %[port], %[low]  \n" /*  7  a 0 ends */
        "   lsl  %[byte]          \n" /*  8 */
        "   dec  %[bits]          \n" /*  9 */
        "   breq 2f               \n" /* 10, or 11 after a byte's last bit */
        "   nop                   \n" /* 11 */
        "   rjmp .                \n" /* 13 */
        "   out  %[port], %[low]  \n" /* 14  a 1 ends */
        "   rjmp .                \n" /* 16 */
        "   rjmp .                \n" /* 18 */
        "   rjmp 1b               \n" /* 20 */
        "2: ld   %[byte], %a[next]+ \n" /* 13 */
        "   out  %[port], %[low]  \n" /* 14  a 1 ends */
        "   ldi  %[bits], 8       \n" /* 15 */
        "   rjmp .                \n" /* 17 */
        "   dec  %[bytes]         \n" /* 18 */
        "   brne 1b               \n" /* 20 */
        : [next] "+&e"(levels), [byte] "+&r"(byte), [bits] "+&d"(bits), [bytes] "+&r"(bytes)
        : [port] "I"(_SFR_IO_ADDR(PORTD)), [high] "r"(high), [low] "r"(low)
        : "memory");
}

void leds_start(void)
{
    PORTD &= ~_BV(RING_DATA_PIN);
    DDRD |= _BV(RING_DATA_PIN);
    _delay_us(LATCH_US);
}

void leds_show(const struct colour colours[RING_LEDS])
{
    uint8_t levels[LEVELS + 1]; /* send_pulses() fetches one more than it sends */
    uint8_t *level = levels;
    for (uint8_t led = 0; led < RING_LEDS; led++) {
        *level++ = colours[led].green;
        *level++ = colours[led].red;
        *level++ = colours[led].blue;
    }
    cap_current(levels);

    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        send_pulses(levels);
    }
    _delay_us(LATCH_US);
}
