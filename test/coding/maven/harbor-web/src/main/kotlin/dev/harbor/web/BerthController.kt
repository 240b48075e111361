package dev.harbor.web

import org.springframework.web.bind.annotation.GetMapping
import org.springframework.web.bind.annotation.RequestParam
import org.springframework.web.bind.annotation.RestController

@RestController
class BerthController(private val service: BerthService) {
    @GetMapping("/api/berths")
    fun berths(@RequestParam("draught") draught: Double): List<String> = service.fitting(draught)
}
