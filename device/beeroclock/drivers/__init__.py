"""The only code that talks to pins, the I2C bus and the serial port."""
