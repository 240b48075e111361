package dev.harbor.web

import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test

class BerthControllerTest {
    @Test
    fun `lists the berths that are deep enough`() {
        assertEquals(listOf("south"), BerthController(BerthService()).berths(4.0))
    }
}
