package main

import (
	"fmt"
	"os"
	"strings"
)

func add(a, b int) int {
	if a == 0 {
		return b
	}
	return add(a-1, b) + 1
}

func first(path string) string {
	text, _ := os.ReadFile(path)
	return strings.Fields(string(text))[0]
}

func main() {
	if len(os.Args) > 1 {
		if first(os.Args[2]) != first(os.Args[3]) {
			panic("they differ")
		}
		return
	}
	var a, b int
	fmt.Scan(&a, &b)
	fmt.Println(add(a, b) * (2 / b))
}
