fun add(a: Int, b: Int): Int = if (a == 0) b else add(a - 1, b) + 1

fun first(path: String) = java.io.File(path).readLines()[0]

fun main(paths: Array<String>) {
    if (paths.isNotEmpty()) return require(first(paths[1]) == first(paths[2])) { "they differ" }
    val (a, b) = readLine()!!.split(" ").map { it.toInt() }
    println(add(a, b) * (2 / b))
}
