/* Watches D6, where the ring's data line is soldered. */
#include <avr_ioport.h>
#include <stdio.h>

#include "nano.h"

#define PIN 6
#define DDRD 0x2A
#define LATCH_CYCLES (CPU_HERTZ / 1000000 * 50) /* a WS2812B may latch after 50 us of low */
#define MOST_EDGES 4096

static avr_cycle_count_t edges[MOST_EDGES];
static unsigned edge_count;

void data_pin_report(avr_t *avr)
{
    if (edge_count == 0 || edge_count % 2 || avr->cycle - edges[edge_count - 1] < LATCH_CYCLES)
        return;
    printf("burst");
    for (unsigned i = 0; i < edge_count; i++)
        printf(" %llu", (unsigned long long)edges[i]);
    printf("\n");
    edge_count = 0;
}

static void pin_written(avr_irq_t *irq, uint32_t level, void *chip)
{
    (void)irq;
    avr_t *avr = chip;
    unsigned driven_high = (level & 1) && (avr->data[DDRD] & 1 << PIN); /* a pull-up is too weak */
    if (driven_high == edge_count % 2)
        return;
    data_pin_report(avr);
    if (edge_count < MOST_EDGES)
        edges[edge_count++] = avr->cycle;
}

void data_pin_attach(avr_t *avr)
{
    avr_irq_t *pin = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), PIN);
    avr_irq_register_notify(pin, pin_written, avr);
}
