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

begin:	stc	sr, r8
	mov.l	no_interrupts, r0
	ldc	r0, sr
	sts	pr, r9
	mov.l	cache_control, r0
	mov.l	@r0, r10
	mov.l	caches_on, r4
	mov.l	uncached, r0
	jsr	@r0
	nop
	! What leafcast_return puts back.
	mov.l	loader_end, r0
	mov.l	r8, @-r0
	mov.l	r9, @-r0
	mov.l	r15, @-r0
	stc.l	vbr, @-r0
	sts.l	fpscr, @-r0
	mov.l	r10, @-r0
	mov.l	vector_base, r0
	ldc	r0, vbr
	mov.l	stack, r15
	mov.l	single_precision, r0
	lds	r0, fpscr
	mov.l	label, r4
	mov.l	player, r0
	jmp	@r0
	nop

! Writes back the data cache, then gives both caches the setting in r4. It must be run uncached.
set_caches:
	mov.l	cache_entries, r0
	mov	#2, r1
	shll8	r1		! 512 lines
	mov	#0, r2
1:	mov.l	r2, @r0		! a dirty line is written back as its tag is cleared
	dt	r1
	bf/s	1b
	add	#32, r0
	mov.l	cache_control, r0
	mov.l	r4, @r0
	.rept	8
	nop
	.endr
	rts
	nop

! Returns to whatever started the program, with the CPU as that had it.
	.global	_leafcast_return
_leafcast_return:
	mov.l	loader_start, r8
	mov.l	@r8+, r4
	mov.l	emptied, r0
	or	r0, r4
	mov.l	uncached, r0
	jsr	@r0
	nop
	lds.l	@r8+, fpscr
	ldc.l	@r8+, vbr
	mov.l	@r8+, r15
	lds.l	@r8+, pr
	ldc.l	@r8+, sr
	rts
	nop

! Lays a Fault (crash.h) on a stack of its own, so that the program's can still be read.
fault:	mov	r15, r0
	mov.l	fault_stack, r15
	.irp	saved, r0, r14, r13, r12, r11, r10, r9, r8
	mov.l	\saved, @-r15
	.endr
	.irp	saved, r7_bank, r6_bank, r5_bank, r4_bank, r3_bank, r2_bank, r1_bank, r0_bank, spc
	stc.l	\saved, @-r15
	.endr
	sts.l	pr, @-r15
	mov.l	no_interrupts, r0
	ldc	r0, sr
	mov.l	single_precision, r0
	lds	r0, fpscr
	mov.l	crash, r0
	jmp	@r0
	mov	r15, r4

	.align	2
no_interrupts:		.long	0x400000f0
uncached:		.long	set_caches + 0x20000000
cache_control:		.long	0xff00001c
cache_entries:		.long	0xf4000000
caches_on:		.long	0x0000090d	! both emptied, with copy-back
emptied:		.long	0x00000808
stack:			.long	0x8d000000
fault_stack:		.long	0x8d000000 - 448 * 1024	! 32 KB before the end of kStackBytes
single_precision:	.long	0x00040000	! round to nearest; denormals are zero
label:			.long	start
player:			.long	_leafcast_play
crash:			.long	_leafcast_crash
vector_base:		.long	vectors - 0x100
loader_start:		.long	loader
loader_end:		.long	loader + 24

! The CPU goes 0x100 past its vector base for an exception, 0x400 for a page fault and 0x600 for an interrupt.
vectors:
	.irp	place, 0, 0x300, 0x500
	.org	vectors + \place
	nop
	bra	fault
	nop
	.endr

! The compiler turns a trap into a call of this. The C library's own needs an operating system.
	.global	_abort
_abort:	trapa	#0

	.bss
	.align	2
loader:	.space	24
