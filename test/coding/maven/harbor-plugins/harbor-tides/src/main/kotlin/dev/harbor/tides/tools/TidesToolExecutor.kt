package dev.harbor.tides.tools

import dev.harbor.core.tools.ToolExecutor
import dev.harbor.tides.service.TidesService

class TidesToolExecutor(private val service: TidesService) : ToolExecutor {
    override val domain = "tides"

    override fun execute(method: String, arguments: Map<String, Any?>): Any? = when (method) {
        "height" -> service.height((arguments["hours"] as Number).toDouble())
        else -> throw IllegalArgumentException("$domain has no method $method")
    }
}
