! The player's first bytes: a PlayerLabel (level/dreamcast/player_image.h), and what C++ needs set up.
! The cook has zeroed the variables in the image, and none has a constructor.
	.section .text.start, "ax"
	.global	start
start:	bra	begin
	nop
	.ascii	"leafcast"
	.long	3		! kLevelVersion
	.long	player_end
	.long	0		! the level's size, which the cook fills in
	.long	_leafcast_monitor
	.long	image_end

begin:	mov.l	no_interrupts, r0
	ldc	r0, sr
	! The caches may be set up only from code that is not cached.
	mov.l	uncached, r0
	jmp	@r0
	nop
1:	mov.l	cache_control, r0
	mov.l	caches_on, r1
	mov.l	r1, @r0
	.rept	8
	nop
	.endr
	mov.l	stack, r15
	mov.l	single_precision, r0
	lds	r0, fpscr
	mov.l	label, r4
	mov.l	player, r0
	jmp	@r0
	nop

	.align	2
no_interrupts:		.long	0x400000f0
uncached:		.long	1b + 0x20000000
cache_control:		.long	0xff00001c
caches_on:		.long	0x0000090d	! both emptied, with copy-back
stack:			.long	0x8d000000
single_precision:	.long	0x00040000	! round to nearest; denormals are zero
label:			.long	start
player:			.long	_leafcast_play

! The compiler turns a trap into a call of this. The C library's own needs an operating system.
	.text
	.align	1
	.global	_abort
_abort:	bra	_abort
	nop
