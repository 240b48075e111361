package dev.harbor.core

data class Berth(val name: String, val fathoms: Double)

fun Berth.takes(draughtMetres: Double): Boolean = Depths.metres(fathoms) > draughtMetres
