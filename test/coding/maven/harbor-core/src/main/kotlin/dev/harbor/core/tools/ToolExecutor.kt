package dev.harbor.core.tools

/** The tools of one domain, such as `tides`. */
interface ToolExecutor {
    val domain: String

    fun execute(method: String, arguments: Map<String, Any?>): Any?
}
