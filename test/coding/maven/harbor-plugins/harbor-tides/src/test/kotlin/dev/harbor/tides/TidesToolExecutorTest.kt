package dev.harbor.tides

import dev.harbor.tides.config.TidesAutoConfiguration
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test

class TidesToolExecutorTest {
    @Test
    fun `is highest at high water`() {
        val executor = TidesAutoConfiguration().getToolExecutors().single()
        assertEquals(2.0, executor.execute("height", mapOf("hours" to 0)))
    }
}
