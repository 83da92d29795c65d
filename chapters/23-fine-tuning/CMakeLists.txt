gradus_chapter(PART V ADDS "LoRA; training on conversations; recomputing"
               REQUIRES 22-quantisation FASTER_WITH 16-lazy KERNELS offer_adapters
               LIBRARIES nlohmann_json::nlohmann_json)
