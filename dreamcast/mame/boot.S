! Stands in for Sega's boot ROM in MAME: it waits until drive.lua has filled RAM, and jumps there.
	mov.l	bus_control, r1
	mov	#1, r0		! turns on the port that tells the video cable
	mov.w	r0, @r1
	mov.l	loaded, r1
1:	mov.l	@r1, r0
	tst	r0, r0
	bt	1b
	jmp	@r0
	nop
	.align	2
bus_control:	.long	0xff800004
loaded:		.long	0xac00f000
