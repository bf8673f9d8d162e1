function __thenar_offered
    set -l begun (commandline --current-token --cut-at-cursor)
    thenar --complete (commandline --current-process --tokenize --cut-at-cursor)[2..] "$begun"
end
complete --command thenar --condition 'count (__thenar_offered)' --no-files --arguments '(__thenar_offered)'
