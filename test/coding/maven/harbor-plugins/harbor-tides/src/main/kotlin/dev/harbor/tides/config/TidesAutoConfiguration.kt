package dev.harbor.tides.config

import dev.harbor.core.plugin.ToolMount
import dev.harbor.core.tools.ToolExecutor
import dev.harbor.tides.service.TidesService
import dev.harbor.tides.tools.TidesToolExecutor
import org.springframework.boot.autoconfigure.AutoConfiguration

@AutoConfiguration
open class TidesAutoConfiguration : ToolMount {
    override fun getToolExecutors(): List<ToolExecutor> = listOf(TidesToolExecutor(TidesService()))
}
