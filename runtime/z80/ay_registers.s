; The AY's registers as the game and the music have set them. It starts with every source off.
        .module ay_registers
        .area _CODE
_b80_ay_registers::
        .db 0,0,0,0,0,0,0,0x3F,0,0,0,0,0,0
