\ What the programs of the Forth Scientific Library take for granted.

require ./fsl-util.4th
