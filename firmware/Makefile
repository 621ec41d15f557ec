# make         builds build/ring.hex
# make ship    copies it into the Python package, for `beeroclock flash`

BUILD   ?= build
SHIPPED := ../device/beeroclock/firmware/ring.hex
SOURCES := main.c leds.c link.c patterns.c
FLAGS   := -mmcu=atmega328p -DF_CPU=16000000UL -std=gnu11 -Os -Wall -Wextra -Werror

$(BUILD)/ring.hex: $(BUILD)/ring.elf
	avr-objcopy -O ihex -j .text -j .data $< $@
	avr-size $<

$(BUILD)/ring.elf: $(SOURCES) $(wildcard *.h) Makefile
	mkdir -p $(BUILD)
	avr-gcc $(FLAGS) -o $@ $(SOURCES)

ship: $(BUILD)/ring.hex
	tr -d '\r' < $< > $(SHIPPED)

clean:
	rm -f $(BUILD)/ring.elf $(BUILD)/ring.hex

.PHONY: ship clean
