package format

// Groups deals players 0 to n-1 into the fewest groups of at most size, there and back
// again, so that seeds are spread evenly. No group has only one player, and size 0 is no limit.
func Groups(n, size int) [][]int {
	count := 1
	if size > 0 {
		count = max(min((n+size-1)/size, n/2), 1)
	}
	groups := make([][]int, count)
	for player := range n {
		group := player % count
		if player/count%2 == 1 {
			group = count - 1 - group
		}
		groups[group] = append(groups[group], player)
	}
	return groups
}

// GroupName returns A to Z, then AA, AB and so on.
func GroupName(index int) string {
	letter := string(rune('A' + index%26))
	if index < 26 {
		return letter
	}
	return GroupName(index/26-1) + letter
}
