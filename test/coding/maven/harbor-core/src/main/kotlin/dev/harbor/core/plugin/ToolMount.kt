package dev.harbor.core.plugin

import dev.harbor.core.tools.ToolExecutor

interface PluginMount

/** A plugin's auto-configuration implements this to offer tools. */
interface ToolMount : PluginMount {
    fun getToolExecutors(): List<ToolExecutor>
}
