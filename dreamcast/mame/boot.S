! Stands in for Sega's boot ROM in MAME: it waits until drive.lua has filled RAM, and calls that.
! It is also a dcload and a BIOS, which leave each call in a mailbox until drive.lua has taken it.
	bra	boot
	nop
	.org	8
dcload:	mov.l	mailbox, r1
	mov.l	r5, @(4, r1)
	mov.l	r6, @(8, r1)
	mov.l	r7, @(12, r1)
	mov.l	r4, @r1
1:	mov.l	@r1, r0
	tst	r0, r0
	bf	1b
	rts
	nop
	.org	32
system:	mov	r4, r5
	bra	dcload
	mov	#100, r4

boot:	mov.l	bus_control, r1
	mov	#1, r0		! turns on the port that tells the video cable
	mov.w	r0, @r1
	mov.l	loaded, r1
1:	mov.l	@r1, r0
	tst	r0, r0
	bt	1b
	mov	r1, r15
	jsr	@r0
	nop
	mov	r15, r5
	bsr	dcload
	mov	#101, r4
1:	bra	1b
	nop
	.align	2
bus_control:	.long	0xff800004
loaded:		.long	0xac00f000
mailbox:	.long	0xac00f010
