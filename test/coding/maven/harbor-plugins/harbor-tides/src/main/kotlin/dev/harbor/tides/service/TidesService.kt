package dev.harbor.tides.service

import kotlin.math.PI
import kotlin.math.cos

class TidesService {
    /** In metres above the mean, so many hours after high water. */
    fun height(hours: Double): Double = 2 * cos(2 * PI * hours / 12.42)
}
