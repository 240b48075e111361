package dev.harbor.core

import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test

class BerthTest {
    @Test
    fun `takes only a ship that stays afloat`() {
        assertEquals(listOf(true, false), listOf(3.0, 4.0).map { Berth("north", 2.0).takes(it) })
    }
}
