run: head -n 300000 <(yes 1.25) > large.txt
outputs: [large.txt]
