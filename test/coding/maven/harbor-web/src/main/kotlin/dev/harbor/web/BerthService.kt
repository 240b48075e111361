package dev.harbor.web

import dev.harbor.core.Berth
import dev.harbor.core.takes
import org.springframework.stereotype.Service

@Service
class BerthService {
    private val berths = listOf(Berth("north", 2.0), Berth("south", 5.0))

    fun fitting(draught: Double): List<String> = berths.filter { it.takes(draught) }.map { it.name }
}
