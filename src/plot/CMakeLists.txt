target_sources(thenar PRIVATE markup.cpp plot.cpp ruler.cpp)
